/* The wrapping of a snapshot. */

#pragma once

#include <mayfly/mayfly.h>

#define MF_SNAPSHOT_CHECKSUM_SIZE 32

/* Puts a header for @sim and a checksum around any bytes. Tests use this to get past the checksum. */
GBytes *mf_snapshot_wrap (MfSim *sim, const void *state, gsize state_size);
