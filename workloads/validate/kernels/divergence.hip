// After the experiments of datawhalechina/hello-gpu on an RX 9070 XT.

#include "hip.h"

// The sum of a workgroup's elements. `rounds` adds pairs of them in LDS.
template <typename Rounds> DEVICE void reduce(float *out, const float *in, unsigned long count, Rounds rounds) {
    extern SHARED float sums[];
    unsigned long at = (unsigned long)group_x() * width() + item_x();
    sums[item_x()] = at < count ? in[at] : 0;
    barrier();
    rounds([](bool takes_part, unsigned low, unsigned distance) {
        if (takes_part) sums[low] += sums[low + distance];
        barrier();
    });
    if (item_x() == 0) out[group_x()] = sums[0];
}

KERNEL sequential(float *out, const float *in, unsigned long count) {
    reduce(out, in, count, [](auto add) {
        for (unsigned gap = width() / 2; gap > 0; gap /= 2) add(item_x() < gap, item_x(), gap);
    });
}

KERNEL interleaved(float *out, const float *in, unsigned long count) {
    reduce(out, in, count, [](auto add) {
        for (unsigned gap = 1; gap < width(); gap *= 2) add((item_x() & (2 * gap - 1)) == 0, item_x(), gap);
    });
}

KERNEL compacted(float *out, const float *in, unsigned long count) {
    reduce(out, in, count, [](auto add) {
        for (unsigned gap = 1; gap < width(); gap *= 2) add(2 * gap * item_x() < width(), 2 * gap * item_x(), gap);
    });
}

// Four multiply-adds on either side of a branch, which runs of RUN work-items take together.
template <int RUN> DEVICE void branch(float *out, const float *in, unsigned long count) {
    unsigned long at = (unsigned long)group_x() * width() + item_x();
    if (at >= count) return;
    float x = in[at];
    if (at / RUN % 2) x = (((x * 1.1f + 0.3f) * 1.2f + 0.4f) * 1.3f + 0.6f) * 1.4f + 0.7f;
    else x = (((x * 0.9f - 0.3f) * 0.8f - 0.4f) * 0.7f - 0.6f) * 0.6f - 0.7f;
    out[at] = x;
}

KERNEL wave_uniform(float *out, const float *in, unsigned long count) { branch<32>(out, in, count); }
KERNEL wave_divergent(float *out, const float *in, unsigned long count) { branch<1>(out, in, count); }
