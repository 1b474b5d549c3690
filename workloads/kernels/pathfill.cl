// The winding number of each pixel about a path. Every work-item decodes the same stream of commands and
// coordinates, so the state machine's branches are uniform and only the edge tests diverge.
enum Command { MOVE, LINE, HORIZONTAL, VERTICAL, CLOSE };
enum State { COMMAND, MOVE_X, MOVE_Y, LINE_X, LINE_Y, ONLY_X };

kernel void pathfill(global const int *path, global int *windings, uint length, uint side) {
    int px = get_global_id(0), py = get_global_id(1);
    if (px >= side || py >= side)
        return;
    enum State state = COMMAND;
    int start_x = 0, start_y = 0, from_x = 0, from_y = 0, x = 0, y = 0, winding = 0;
    for (uint at = 0; at < length; at++) {
        int word = path[at];
        bool draw = false;
        switch (state) {
        case COMMAND:
            if (word == CLOSE) {
                x = start_x;
                y = start_y;
                draw = true;
            } else {
                state = word == MOVE ? MOVE_X : word == LINE ? LINE_X : word == VERTICAL ? LINE_Y : ONLY_X;
            }
            break;
        case MOVE_X:
            start_x = from_x = x = word;
            state = MOVE_Y;
            break;
        case MOVE_Y:
            start_y = from_y = y = word;
            state = COMMAND;
            break;
        case LINE_X:
            x = word;
            state = LINE_Y;
            break;
        case LINE_Y:
            y = word;
            draw = true;
            break;
        case ONLY_X:
            x = word;
            draw = true;
            break;
        }
        if (draw) {
            if ((from_y <= py) != (y <= py)) {
                int turn = (x - from_x) * (py - from_y) - (px - from_x) * (y - from_y);
                if (y > from_y && turn > 0)
                    winding++;
                else if (y < from_y && turn < 0)
                    winding--;
            }
            from_x = x;
            from_y = y;
            state = COMMAND;
        }
    }
    windings[py * side + px] = winding;
}
