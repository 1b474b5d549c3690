// The sum of each workgroup's values, by a tree in LDS.
#define GROUP 256

kernel __attribute__((reqd_work_group_size(GROUP, 1, 1)))
void reduce(global const int *values, global int *sums, uint count) {
    local int partial[GROUP];
    uint id = get_local_id(0), i = get_global_id(0);
    partial[id] = i < count ? values[i] : 0;
    for (uint stride = GROUP / 2; stride > 0; stride /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (id < stride)
            partial[id] += partial[id + stride];
    }
    if (id == 0)
        sums[get_group_id(0)] = partial[0];
}
