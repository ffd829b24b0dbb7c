/* SHA-256, as FIPS 180-4 defines it. Snapshots end in one, and the C library has none. */

#pragma once

#include "base/base.h"

#define MF_SHA256_SIZE 32

void mf_sha256 (const void *data, size_t size, uint8_t *digest);
