// A soft limiter, in place: a sample over the threshold keeps only a share of its excess.
#define PER_ROUND 4

kernel void guarded(global float *samples, uint items, uint count, float threshold, float share) {
    uint id = get_global_id(0);
    if (id >= items)
        return;
    for (uint first = 0; first < count; first += PER_ROUND * items) {
        float round[PER_ROUND];
        for (uint k = 0; k < PER_ROUND; k++)
            round[k] = samples[first + k * items + id];
        for (uint k = 0; k < PER_ROUND; k++) {
            if (round[k] > threshold)
                samples[first + k * items + id] = threshold + share * (round[k] - threshold);
        }
    }
}
