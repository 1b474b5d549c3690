// The position of each key in a sorted table, or -1.
kernel void bsearch(global const uint *table, global const uint *keys, global int *positions, uint entries,
                    uint count) {
    uint i = get_global_id(0);
    if (i >= count)
        return;
    uint key = keys[i], low = 0, high = entries;
    int position = -1;
    while (low < high) {
        uint middle = (low + high) / 2, entry = table[middle];
        if (entry == key) {
            position = middle;
            break;
        }
        if (entry < key)
            low = middle + 1;
        else
            high = middle;
    }
    positions[i] = position;
}
