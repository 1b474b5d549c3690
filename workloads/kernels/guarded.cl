// A soft limiter, in place: a sample over the threshold keeps only a share of its excess.
kernel void guarded(global float *samples, uint items, uint count, float threshold, float share) {
    if (get_global_id(0) >= items)
        return;
    for (uint i = get_global_id(0); i < count; i += items) {
        float sample = samples[i];
        if (sample > threshold)
            samples[i] = threshold + share * (sample - threshold);
    }
}
