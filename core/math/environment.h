/* The floating-point environment. A host may round another way, or flush tiny numbers to zero as audio code and
 * -ffast-math do, and neither may change a result. So every public call that computes starts with
 * MF_STANDARD_ARITHMETIC, which lasts to the end of its block, and costs an instruction where nothing is unusual. */

#pragma once

#include <fenv.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct
{
  bool replaced;
  fenv_t hosts;
} MfEnvironment;

void mf_environment_replace (MfEnvironment *environment);
void mf_environment_put_back (const MfEnvironment *environment);

static inline bool
mf_environment_is_standard (void)
{
#if defined(__x86_64__)
  const unsigned exception_flags = 0x3f, standard = 0x1f80;

  return (__builtin_ia32_stmxcsr () & ~exception_flags) == standard;
#elif defined(__aarch64__)
  uint64_t control;

  __asm__ volatile("mrs %0, fpcr" : "=r"(control));
  return control == 0;
#elif defined(__wasm__)
  return true;
#else
  return false;
#endif
}

static inline void
mf_environment_leave (const MfEnvironment *environment)
{
  if (__builtin_expect (environment->replaced, 0))
    mf_environment_put_back (environment);
}

#define MF_STANDARD_ARITHMETIC                                                                                         \
  __attribute__ ((cleanup (mf_environment_leave))) MfEnvironment environment;                                          \
  environment.replaced = false;                                                                                        \
  if (__builtin_expect (!mf_environment_is_standard (), 0))                                                            \
  mf_environment_replace (&environment)
