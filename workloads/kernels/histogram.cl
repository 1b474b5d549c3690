// Counts the samples that fall in a range, first per workgroup in LDS.
#define BINS 256

kernel __attribute__((reqd_work_group_size(BINS, 1, 1)))
void histogram(global const int *samples, global uint *counts, uint count, int lowest, uint shift) {
    local uint bins[BINS];
    uint id = get_local_id(0);
    bins[id] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = get_global_id(0); i < count; i += get_global_size(0)) {
        uint bin = (uint)(samples[i] - lowest) >> shift;
        if (bin < BINS)
            atomic_inc(&bins[bin]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (bins[id] != 0)
        atomic_add(&counts[id], bins[id]);
}
