// Particles that fall in a box with a round peg at its centre, in fixed point. A particle is its position
// and its velocity.
#define BOX 16384
#define PEG_BITS 11

kernel void bounce(global int4 *particles, uint count, uint steps) {
    uint i = get_global_id(0);
    if (i >= count)
        return;
    int4 start = particles[i];
    int x = start.x, y = start.y, vx = start.z, vy = start.w;
    for (uint step = 0; step < steps; step++) {
        vy -= 2;
        x += vx;
        y += vy;
        if (y < 0) {
            y = -y;
            vy = -vy * 3 / 4;
            vx = vx * 7 / 8;
        }
        if (x < 0 || x > BOX) {
            x = x < 0 ? -x : 2 * BOX - x;
            vx = -vx * 3 / 4;
            vy = vy * 7 / 8;
        }
        int dx = x - BOX / 2, dy = y - BOX / 2, inward = vx * dx + vy * dy;
        if (dx * dx + dy * dy < 1 << 2 * PEG_BITS && inward < 0) {
            int along = inward / (1 << PEG_BITS);
            vx -= 2 * along * dx / (1 << PEG_BITS);
            vy -= 2 * along * dy / (1 << PEG_BITS);
        }
    }
    particles[i] = (int4)(x, y, vx, vy);
}
