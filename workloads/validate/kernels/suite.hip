// After the benchmarks that MGPUSim's authors timed on an MI300A. Pointers may alias wherever theirs may, as that
// decides which loads are scalar and which stores stay in a loop.

#include "hip.h"

KERNEL add(float *__restrict__ sum, const float *__restrict__ a, const float *__restrict__ b, int columns, int rows) {
    int at = global_y() * columns + global_x();
    if (at < columns * rows) sum[at] = a[at] + b[at];
}

KERNEL relu(float *out, float *in, int count) {
    int at = global_x();
    if (at < count) out[at] = in[at] > 0 ? in[at] : 0;
}

// Each work-item turns a square of 4 x 4 floats. Workgroups walk the diagonals.
KERNEL transpose(float4 *__restrict__ out, float4 *__restrict__ in, unsigned pitch, unsigned groups) {
    extern SHARED float4 tile[];
    unsigned side = width(), down = group_x() * side, across = (group_x() + group_y()) % groups * side;
    int from = (down + item_y()) * 4 * pitch + across + item_x();
    for (int row = 0; row < 4; row++) tile[(4 * item_y() + row) * side + item_x()] = in[from + row * pitch];
    barrier();
    float4 square[4];
    for (int row = 0; row < 4; row++) square[row] = tile[(4 * item_x() + row) * side + item_y()];
    int to = (across + item_y()) * 4 * pitch + down + item_x();
    for (int n = 0; n < 4; n++) out[to + n * pitch] = float4{square[0][n], square[1][n], square[2][n], square[3][n]};
}

KERNEL fir(float *out, float *weights, float *in, float *earlier, unsigned taps) {
    unsigned at = global_x();
    float sum = 0;
    for (unsigned tap = 0; tap < taps; tap++) sum += weights[tap] * (at >= tap ? in[at - tap] : earlier[taps + at - tap]);
    out[at] = sum;
}

KERNEL blur(int *out, unsigned *in, float *weights, unsigned columns, unsigned rows, unsigned across, unsigned down,
            unsigned pitch) {
    unsigned at = global_x(), left = at % columns, top = at / columns;
    if (top >= rows) return;
    float sum = 0;
    for (unsigned y = top; y < top + down; y++)
        for (unsigned x = left; x < left + across; x++) sum += in[y * pitch + x] * weights[(y - top) * across + x - left];
    out[at] = sum + 0.5f;
}

// The two products of atax, and with CLEAR those of bicg.
template <bool BY_ROWS, bool CLEAR> DEVICE void product(float *out, float *matrix, float *vector, int size) {
    int at = global_x();
    if (at >= size) return;
    if (CLEAR) out[at] = 0;
    for (int n = 0; n < size; n++) out[at] += matrix[BY_ROWS ? at * size + n : n * size + at] * vector[n];
}

KERNEL atax_rows(float *out, float *a, float *x, int size) { product<true, false>(out, a, x, size); }
KERNEL atax_columns(float *out, float *a, float *x, int size) { product<false, false>(out, a, x, size); }
KERNEL bicg_rows(float *out, float *a, float *x, int size) { product<true, true>(out, a, x, size); }
KERNEL bicg_columns(float *out, float *a, float *x, int size) { product<false, true>(out, a, x, size); }

// The tile is in global memory, and all workgroups share it, as in the kernel that was timed.
KERNEL nbody(float4 *moved, float4 *bodies, float4 *tile, int count, float softening) {
    float4 own = bodies[global_x()];
    float ax = 0, ay = 0, az = 0;
    for (int first = 0; first < count; first += width()) {
        tile[item_x()] = bodies[first + item_x()];
        barrier();
        for (unsigned n = 0; n < width(); n++) {
            float dx = tile[n].x - own.x, dy = tile[n].y - own.y, dz = tile[n].z - own.z;
            float near = 1 / __builtin_sqrtf(dx * dx + dy * dy + dz * dz + softening);
            float pull = tile[n].w * (near * near * near);
            ax += pull * dx, ay += pull * dy, az += pull * dz;
        }
        barrier();
    }
    moved[global_x()] = own + float4{ax, ay, az, 0};
}

// A workgroup is one row of 64 work-items along y, and does 16 rows of a 9-point stencil.
KERNEL stencil(float *out, float *in, int pitch, float centre, float side, float corner) {
    SHARED float tile[18 * 66];
    int span = height() + 2, own = item_x() * span + item_y() + 1;
    int at = (group_x() * 16 + item_x()) * pitch + global_y() + 1;
    auto fetch = [&](int shift) {
        for (int row = 0; row < 18; row++) tile[own + row * span + shift] = in[at + row * pitch + shift];
    };
    fetch(0);
    if (item_y() == 0) fetch(-1);
    else if (item_y() == height() - 1) fetch(1);
    barrier();
    for (int row = 1; row <= 16; row++) {
        float *middle = tile + own + row * span, *up = middle - span, *down = middle + span;
        out[at + row * pitch] = centre * middle[0] + side * (up[0] + down[0] + middle[1] + middle[-1]) +
                                corner * (up[1] + down[1] + up[-1] + down[-1]);
    }
}

// Each work-item has 4 x 4 results. Every workgroup stages the first rows of A in one global tile, as timed.
KERNEL matmul(float4 *c, float4 *a, float4 *b, float4 *tile, int quads) {
    int side = width(), mine = 4 * item_y() * side;
    float4 sums[4] = {};
    for (int first = 0; first < quads; first += side) {
        for (int row = 0; row < 4; row++)
            tile[mine + row * side + (int)item_x()] = a[(int)(4 * item_y() + row) * quads + first + (int)item_x()];
        barrier();
        for (int n = 0; n < side; n++) {
            float4 right[4];
            for (int k = 0; k < 4; k++) right[k] = b[(4 * (first + n) + k) * quads + (int)global_x()];
            for (int row = 0; row < 4; row++) {
                float4 left = tile[mine + row * side + n];
                sums[row] += left.x * right[0] + left.y * right[1] + left.z * right[2] + left.w * right[3];
            }
        }
        barrier();
    }
    for (int row = 0; row < 4; row++) c[(int)(4 * global_y() + row) * quads + (int)global_x()] = sums[row];
}

KERNEL walsh(float *data, unsigned distance) {
    unsigned low = global_x() / distance * 2 * distance + global_x() % distance;
    float a = data[low], b = data[low + distance];
    data[low] = a + b, data[low + distance] = a - b;
}

KERNEL bitonic(unsigned *data, unsigned stage, unsigned pass) {
    unsigned distance = 1 << (stage - pass), low = global_x() / distance * 2 * distance + global_x() % distance;
    unsigned a = data[low], b = data[low + distance];
    bool swaps = (a > b) != (global_x() >> stage & 1);
    data[low] = swaps ? b : a, data[low + distance] = swaps ? a : b;
}

// Each point's nearest centre. A point's features lie `count` apart.
KERNEL nearest(int *chosen, float *points, float *centres, int count, int choices, int features) {
    unsigned at = global_x();
    if (at >= count) return;
    float least = __FLT_MAX__;
    int best = 0;
    for (int choice = 0; choice < choices; choice++) {
        float squares = 0;
        for (int n = 0; n < features; n++) {
            float gap = points[n * count + at] - centres[choice * features + n];
            squares += gap * gap;
        }
        if (squares < least) least = squares, best = choice;
    }
    chosen[at] = best;
}

// Copies the window at each place of an image into a column. Every size is an argument, as in the kernel that was timed.
KERNEL patches(float *out, float *in, int columns, int rows, int across, int down, unsigned stride, unsigned border,
               unsigned spread, unsigned planes, unsigned images) {
    int wide = (columns - (across - 1) * spread - 1 + 2 * border) / stride + 1;
    int high = (rows - (down - 1) * spread - 1 + 2 * border) / stride + 1;
    unsigned at = global_x();
    int image = at / (wide * high), place = at % (wide * high);
    if (image >= (int)images) return;
    for (int n = 0; n < int(across * down * planes); n++) {
        int x = place % wide * stride - border + n % across * spread;
        int y = place / wide * stride - border + n % (across * down) / across * spread;
        int plane = image * planes + n / (across * down);
        bool is_inside = x >= 0 && y >= 0 && x < columns && y < rows;
        out[int(n * wide * high * images + at)] = is_inside ? in[(plane * rows + y) * columns + x] : 0;
    }
}
