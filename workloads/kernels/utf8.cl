// Encodes code points as UTF-8, each in one word with its first byte lowest.
static uint continuation(uint point, uint shift) {
    return 0x80 | (point >> shift & 0x3f);
}

static uint encode(uint point) {
    if (point < 0x80)
        return point;
    if (point < 0x800)
        return 0xc0 | point >> 6 | continuation(point, 0) << 8;
    if (point < 0x10000)
        return 0xe0 | point >> 12 | continuation(point, 6) << 8 | continuation(point, 0) << 16;
    return 0xf0 | point >> 18 | continuation(point, 12) << 8 | continuation(point, 6) << 16 |
           continuation(point, 0) << 24;
}

kernel void utf8(global const uint4 *points, global uint4 *words, uint count) {
    for (uint i = get_global_id(0); i < count; i += get_global_size(0)) {
        uint4 four = points[i];
        words[i] = (uint4)(encode(four.x), encode(four.y), encode(four.z), encode(four.w));
    }
}
