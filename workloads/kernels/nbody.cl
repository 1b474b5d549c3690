// The gravitational acceleration of each body by all others. A body is its position and its mass.
kernel void nbody(global const float4 *bodies, global float4 *accelerations, uint count, float softening) {
    uint i = get_global_id(0);
    if (i >= count)
        return;
    float3 here = bodies[i].xyz, sum = 0;
    for (uint j = 0; j < count; j++) {
        if (j == i)
            continue;
        float4 other = bodies[j];
        float3 d = other.xyz - here;
        float inverse = native_rsqrt(d.x * d.x + d.y * d.y + d.z * d.z + softening);
        sum += d * (other.w * inverse * inverse * inverse);
    }
    accelerations[i] = (float4)(sum, 0);
}
