// Each work-item sorts its own keys, and their ranks with them, by a network read from a table.
// The indices are known only at run time, so the private arrays are indexed registers.
#define KEYS 16

kernel __attribute__((reqd_work_group_size(64, 1, 1)))
void sortnet(global const uint2 *network, global const uint *keys, global uint *order, uint comparators,
             uint count) {
    uint i = get_global_id(0);
    if (i >= count)
        return;
    uint key[KEYS], origin[KEYS];
    for (uint k = 0; k < KEYS; k++) {
        key[k] = keys[i * KEYS + k];
        origin[k] = k;
    }
    for (uint c = 0; c < comparators; c++) {
        uint low = network[c].x % KEYS, high = network[c].y % KEYS;
        uint low_key = key[low], low_origin = origin[low];
        uint high_key = key[high], high_origin = origin[high];
        if (low_key > high_key) {
            key[low] = high_key;
            origin[low] = high_origin;
            key[high] = low_key;
            origin[high] = low_origin;
        }
    }
    for (uint k = 0; k < KEYS; k++)
        order[i * KEYS + k] = origin[k];
}
