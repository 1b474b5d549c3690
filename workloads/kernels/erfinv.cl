// The inverse error function by Mike Giles's two polynomials: one for the centre, and one for the rare tails.
static float inverse(float x) {
    float w = -native_log((1 - x) * (1 + x)), p;
    if (w < 5) {
        w -= 2.5f;
        p = 2.81022636e-08f * w + 3.43273939e-07f;
        p = (p * w - 3.5233877e-06f) * w - 4.39150654e-06f;
        p = (p * w + 0.00021858087f) * w - 0.00125372503f;
        p = ((p * w - 0.00417768164f) * w + 0.246640727f) * w + 1.50140941f;
    } else {
        w = native_sqrt(w) - 3;
        p = -0.000200214257f * w + 0.000100950558f;
        p = (p * w + 0.00134934322f) * w - 0.00367342844f;
        p = (p * w + 0.00573950773f) * w - 0.0076224613f;
        p = ((p * w + 0.00943887047f) * w + 1.00167406f) * w + 2.83297682f;
    }
    return p * x;
}

kernel void erfinv(global const float4 *x, global float4 *y, uint count) {
    for (uint i = get_global_id(0); i < count; i += get_global_size(0)) {
        float4 four = x[i];
        y[i] = (float4)(inverse(four.x), inverse(four.y), inverse(four.z), inverse(four.w));
    }
}
