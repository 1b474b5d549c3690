// Looks keys up in a hash table with linear probing. A slot is a key and a value, and key 0 is empty.
// The loop has three exits: found, absent, and the longest probe of any stored key.
kernel void hashprobe(global const uint2 *slots, global const uint *keys, global uint *values, uint mask,
                      uint longest, uint count) {
    uint i = get_global_id(0);
    if (i >= count)
        return;
    uint key = keys[i], home = key * 0x9e3779b1u >> 8;
    for (uint probe = 0; probe <= longest; probe++) {
        uint slot = (home + probe) & mask, stored = slots[slot].x;
        if (stored == key) {
            values[i] = slots[slot].y;
            return;
        }
        if (stored == 0)
            break;
    }
    values[i] = 0;
}
