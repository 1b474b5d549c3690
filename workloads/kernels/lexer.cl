// Counts the words, numbers and quoted strings of each line with a state machine.
enum State { BETWEEN, WORD, NUMBER, STRING, ESCAPE };

kernel void lexer(global const uchar *text, global const uint *first_byte, global uint4 *tokens, uint lines) {
    uint line = get_global_id(0);
    if (line >= lines)
        return;
    enum State state = BETWEEN;
    uint words = 0, numbers = 0, strings = 0, total = 0, value = 0;
    uint end = first_byte[line + 1];
    for (uint at = first_byte[line]; at < end; at++) {
        uchar c = text[at];
        bool digit = c >= '0' && c <= '9', letter = c >= 'a' && c <= 'z';
        switch (state) {
        case STRING:
            state = c == '\\' ? ESCAPE : c == '"' ? BETWEEN : STRING;
            continue;
        case ESCAPE:
            state = STRING;
            continue;
        case WORD:
            if (letter || digit)
                continue;
            break;
        case NUMBER:
            if (digit) {
                value = 10 * value + (c - '0');
                continue;
            }
            total += value;
            break;
        case BETWEEN:
            break;
        }
        if (letter) {
            state = WORD;
            words++;
        } else if (digit) {
            state = NUMBER;
            numbers++;
            value = c - '0';
        } else if (c == '"') {
            state = STRING;
            strings++;
        } else {
            state = BETWEEN;
        }
    }
    tokens[line] = (uint4)(words, numbers, strings, state == NUMBER ? total + value : total);
}
