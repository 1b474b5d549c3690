// Spheres under a distant light, with shadows, seen from the origin. A sphere is its centre and its radius.
#define AMBIENT 0.1f

// How far a unit ray travels to a sphere. It is negative for a miss.
static float distance_to(float4 sphere, float3 origin, float3 direction) {
    float3 centre = sphere.xyz - origin;
    float along = dot(centre, direction);
    float depth = sphere.w * sphere.w - (dot(centre, centre) - along * along);
    if (depth <= 0)
        return -1;
    return along - native_sqrt(depth);
}

kernel void raytrace(global const float4 *spheres, global float *image, uint count, uint side, float step,
                     float light_x, float light_y, float light_z) {
    uint column = get_global_id(0), row = get_global_id(1);
    if (column >= side || row >= side)
        return;
    float3 ray = (float3)(step * column - 0.5f, step * row - 0.5f, 1);
    ray *= native_rsqrt(dot(ray, ray));

    float nearest = MAXFLOAT;
    uint hit = count;
    for (uint s = 0; s < count; s++) {
        float t = distance_to(spheres[s], 0, ray);
        if (t > 0 && t < nearest) {
            nearest = t;
            hit = s;
        }
    }

    float shade = 0;
    if (hit < count) {
        float3 light = (float3)(light_x, light_y, light_z), point = ray * nearest;
        float diffuse = dot(point - spheres[hit].xyz, light) * native_recip(spheres[hit].w);
        for (uint s = 0; s < count && diffuse > 0; s++) {
            if (s != hit && distance_to(spheres[s], point, light) > 0)
                diffuse = 0;
        }
        shade = AMBIENT + fmax(diffuse, 0);
    }
    image[row * side + column] = shade;
}
