/* Texts that a user reads: translated in libmayfly, and English in libmayfly-runtime. */

#pragma once

#include "base/base.h"

#define _(text) mf_host_translate (text)
#define N_(text) (text)

/* Fills in @failure, which may be NULL. Returns false. */
bool mf_fail (MfFailure *failure, MfError code, const char *format, ...) MF_PRINTF (3, 4);
bool mf_fail_for_memory (MfFailure *failure);
