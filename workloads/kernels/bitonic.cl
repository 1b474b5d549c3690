// Sorts each workgroup's keys in LDS. The group's size is a power of two.
kernel void bitonic(global uint *keys, local uint *tile) {
    uint id = get_local_id(0), size = get_local_size(0);
    tile[id] = keys[get_global_id(0)];
    for (uint run = 2; run <= size; run *= 2) {
        for (uint stride = run / 2; stride > 0; stride /= 2) {
            barrier(CLK_LOCAL_MEM_FENCE);
            uint partner = id ^ stride;
            if (partner > id) {
                uint mine = tile[id], theirs = tile[partner];
                bool ascending = (id & run) == 0;
                if ((mine > theirs) == ascending) {
                    tile[id] = theirs;
                    tile[partner] = mine;
                }
            }
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    keys[get_global_id(0)] = tile[id];
}
