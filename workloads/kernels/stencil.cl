// One step of heat diffusion on a square plate. No heat crosses the border.
kernel void stencil(global const float *before, global float *after, uint side, float rate) {
    uint column = get_global_id(0), row = get_global_id(1);
    if (column >= side || row >= side)
        return;
    uint i = row * side + column;
    float here = before[i], flow = 0;
    if (column > 0)
        flow += before[i - 1] - here;
    if (column + 1 < side)
        flow += before[i + 1] - here;
    if (row > 0)
        flow += before[i - side] - here;
    if (row + 1 < side)
        flow += before[i + side] - here;
    after[i] = here + rate * flow;
}
