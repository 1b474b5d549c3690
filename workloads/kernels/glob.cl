// Matches each name against a pattern with `*` and `?`, backtracking by gotos. Strings end in a zero.
kernel void glob(global const uchar *names, global const uint *first_byte, global const uchar *pattern,
                 global uint *matches, uint count) {
    uint i = get_global_id(0);
    if (i >= count)
        return;
    uint n = first_byte[i], p = 0, retry_n = 0, retry_p = 0;
    uchar wanted, found;
next:
    wanted = pattern[p++];
    if (wanted == '*') {
        if (pattern[p] == 0)
            goto matched;
        retry_p = p;
        retry_n = n;
        goto next;
    }
    found = names[n++];
    if (found == 0) {
        if (wanted == 0)
            goto matched;
        goto failed;
    }
    if (wanted == found || wanted == '?')
        goto next;
    if (retry_p == 0)
        goto failed;
    p = retry_p;
    n = ++retry_n;
    goto next;
matched:
    matches[i] = 1;
    return;
failed:
    matches[i] = 0;
}
