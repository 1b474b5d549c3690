// C = A B for square matrices of any size, through tiles in LDS.
#define TILE 16

kernel __attribute__((reqd_work_group_size(TILE, TILE, 1)))
void matmul(global const float *a, global const float *b, global float *c, uint side) {
    local float a_tile[TILE][TILE], b_tile[TILE][TILE];
    uint x = get_local_id(0), y = get_local_id(1);
    uint column = get_global_id(0), row = get_global_id(1);
    float sum = 0;
    for (uint start = 0; start < side; start += TILE) {
        a_tile[y][x] = row < side && start + x < side ? a[row * side + start + x] : 0;
        b_tile[y][x] = column < side && start + y < side ? b[(start + y) * side + column] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (uint k = 0; k < TILE; k++)
            sum += a_tile[y][k] * b_tile[k][x];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (row < side && column < side)
        c[row * side + column] = sum;
}
