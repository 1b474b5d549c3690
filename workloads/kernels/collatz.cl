// The length and the highest value of each number's Collatz sequence.
kernel void collatz(global const uint *starts, global uint *lengths, global uint *peaks, uint count) {
    uint i = get_global_id(0);
    if (i >= count)
        return;
    uint n = starts[i], length = 0, peak = n;
    while (n != 1) {
        if (n & 1) {
            n = 3 * n + 1;
            peak = max(peak, n);
        } else {
            n /= 2;
        }
        length++;
    }
    lengths[i] = length;
    peaks[i] = peak;
}
