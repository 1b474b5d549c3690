// Escape times over a square window of the Mandelbrot set.

// One rounding more or less changes an escape time, so every target must round alike.
#pragma OPENCL FP_CONTRACT OFF

kernel void mandelbrot(global uint *times, uint side, float left, float top, float step, uint limit) {
    uint column = get_global_id(0), row = get_global_id(1);
    if (column >= side || row >= side)
        return;
    float cx = left + step * column, cy = top + step * row;
    float x = 0, y = 0;
    uint time = 0;
    while (time < limit && x * x + y * y <= 4) {
        float next = x * x - y * y + cx;
        y = 2 * x * y + cy;
        x = next;
        time++;
    }
    times[row * side + column] = time;
}
