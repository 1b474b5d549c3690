// One level of breadth-first search. Work-items that reach the same vertex store the same depth.
kernel void bfs(global const uint *first_edge, global const uint *edges, global int *depths, uint count,
                int level) {
    uint vertex = get_global_id(0);
    if (vertex >= count || depths[vertex] != level)
        return;
    uint end = first_edge[vertex + 1];
    for (uint e = first_edge[vertex]; e < end; e++) {
        uint neighbour = edges[e];
        if (depths[neighbour] < 0)
            depths[neighbour] = level + 1;
    }
}
