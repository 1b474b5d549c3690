// y = A x for a matrix in compressed sparse rows, one row to a work-item.
kernel void spmv(global const uint *first_entry, global const uint *columns, global const float *values,
                 global const float *x, global float *y, uint rows) {
    uint row = get_global_id(0);
    if (row >= rows)
        return;
    float sum = 0;
    uint end = first_entry[row + 1];
    for (uint e = first_entry[row]; e < end; e++)
        sum += values[e] * x[columns[e]];
    y[row] = sum;
}
