// Non-maximum suppression: marks the pixels above a floor and above all eight neighbours.
// Each test is made only if those before it held.
kernel void peaks(global const int *image, global uint *marks, uint side, int floor) {
    uint column = get_global_id(0), row = get_global_id(1);
    if (column == 0 || row == 0 || column + 1 >= side || row + 1 >= side)
        return;
    uint i = row * side + column, above = i - side, below = i + side;
    int here = image[i];
    if (here > floor && here > image[i - 1] && here > image[i + 1] && here > image[above] &&
        here > image[below] && here > image[above - 1] && here > image[above + 1] &&
        here > image[below - 1] && here > image[below + 1])
        marks[i] = 1;
}
