/* Chooses the kernels for this processor. */

#include "sim/kernels/kernels.h"

#include <stdlib.h>

extern const MfKernels mf_scalar_kernels;
extern const MfKernels mf_sse2_kernels;
extern const MfKernels mf_avx2_kernels;
extern const MfKernels mf_avx512_kernels;
extern const MfKernels mf_neon_kernels;
extern const MfKernels mf_simd128_kernels;

const MfKernels *
mf_kernels_get (unsigned number)
{
  const MfKernels *usable[] = {
    &mf_scalar_kernels,
#if defined(__x86_64__)
    &mf_sse2_kernels,
#if defined(__clang__) || !defined(_WIN32) /* there gcc cannot align the stack for wider vectors */
    __builtin_cpu_supports ("avx2") ? &mf_avx2_kernels : NULL,
    __builtin_cpu_supports ("avx512f") && __builtin_cpu_supports ("avx512dq") ? &mf_avx512_kernels : NULL,
#endif
#elif defined(__aarch64__)
    &mf_neon_kernels,
#elif defined(__wasm_simd128__)
    &mf_simd128_kernels,
#endif
  };

  return number < MF_N_ELEMENTS (usable) ? usable[number] : NULL;
}

const MfKernels *
mf_kernels_choose (void)
{
  const char *wanted = getenv ("MAYFLY_SIMD");
  unsigned number = 0;

  while ((wanted == NULL || strcmp (mf_kernels_get (number)->name, wanted) != 0) && mf_kernels_get (number + 1) != NULL)
    number++;
  return mf_kernels_get (number);
}
