/* The wrapping of a snapshot. */

#pragma once

#include "math/sha256.h"

#define MF_SNAPSHOT_CHECKSUM_SIZE MF_SHA256_SIZE

/* Puts a header for @sim and a checksum around any bytes. Tests use this to get past the checksum. */
MfSnapshot *mf_snapshot_wrap (MfSim *sim, const void *state, size_t state_size);
