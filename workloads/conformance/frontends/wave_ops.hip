// HIP kernels, written against clang's built-in functions so that no ROCm headers are needed.
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))

constexpr unsigned GROUP = 128;
static __constant__ const unsigned WEIGHTS[8] = {3, 1, 4, 1, 5, 9, 2, 6};

static __device__ unsigned thread() { return __builtin_amdgcn_workitem_id_x(); }

static __device__ unsigned item() {
  return __builtin_amdgcn_workgroup_id_x() * __builtin_amdgcn_workgroup_size_x() + thread();
}

static __device__ void synchronize() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

// A real call, on a generic pointer that may lead to global, shared or private memory.
static __device__ __attribute__((noinline)) void bump(unsigned *counter, unsigned by) {
  *counter += by * WEIGHTS[by % 8];
}

extern "C" __global__ void generic_pointers(unsigned *out, const unsigned *in) {
  __shared__ unsigned shared[GROUP];
  unsigned value = in[item()], own = 1;
  shared[thread()] = 2;
  out[item()] = 3;
  bump(value % 3 == 0 ? &own : value % 3 == 1 ? &shared[thread()] : &out[item()], value);
  out[item()] += own * 5 + shared[thread()] * 7;
}

extern "C" __global__ void histogram(unsigned *out, const unsigned *in) {
  extern __shared__ unsigned bins[];
  bins[thread()] = 0;
  synchronize();
  __atomic_fetch_add(&bins[in[item()] % GROUP], 1, __ATOMIC_RELAXED);
  synchronize();
  __atomic_fetch_add(&out[thread()], bins[thread()], __ATOMIC_RELAXED);
}

// Over each 32 work-items: the sum by shuffles, plus the number of odd values by ballot.
extern "C" __global__ void shuffles(unsigned *out, const unsigned *in) {
  unsigned lane = __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0));
  unsigned sum = in[item()];
  unsigned odd = __builtin_amdgcn_ballot_w64(sum & 1) >> (lane & 32);
  for (unsigned step = 1; step < 32; step *= 2)
    sum += __builtin_amdgcn_ds_bpermute((lane ^ step) * 4, sum);
  out[item()] = sum + __builtin_popcount(odd);
}

// The sum, the largest and the smallest value, by floating-point atomics.
extern "C" __global__ void float_atomics(float *out, const unsigned *in) {
  __shared__ float sum;
  float value = float(in[item()]) - 300;
  sum = 0;
  synchronize();
  __atomic_fetch_add(&sum, value, __ATOMIC_RELAXED);
  synchronize();
  if (thread() == 0) __atomic_fetch_add(&out[0], sum, __ATOMIC_RELAXED);
  __atomic_fetch_max(&out[1], value, __ATOMIC_RELAXED);
  __atomic_fetch_min(&out[2], value, __ATOMIC_RELAXED);
}

static __device__ __attribute__((noinline)) unsigned fibonacci(unsigned n) {
  return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}
static __device__ unsigned square(unsigned n) { return n * n; }
static __device__ unsigned weight(unsigned n) { return WEIGHTS[n % 8]; }
__device__ unsigned (*functions[3])(unsigned) = {fibonacci, square, weight};

// Lanes call different functions through a table, and one of those recurses.
extern "C" __global__ void calls(unsigned *out, const unsigned *in) {
  out[item()] = functions[in[item()] % 3](in[item()] % 7);
}

// The sum and the largest value, by atomics on doubles, of values rounded to bf16.
extern "C" __global__ void double_atomics(double *out, const unsigned *in) {
  double value = float(__bf16(float(in[item()])));
  __atomic_fetch_add(&out[0], value, __ATOMIC_RELAXED);
  __atomic_fetch_max(&out[1], value, __ATOMIC_RELAXED);
}
