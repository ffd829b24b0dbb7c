/* Counter-based random numbers: a draw is a hash of what it is for, so none depends on the draws before it. */

#pragma once

#include "base/base.h"

/* 2^64 over the golden ratio: its multiples are spread evenly. */
#define MF_GOLDEN UINT64_C (0x9e3779b97f4a7c15)

/* A bijection in which every bit of the input reaches every bit of the output, with SplitMix64's constants. */
static inline uint64_t
mf_mix (uint64_t bits)
{
  bits = (bits ^ (bits >> 30)) * UINT64_C (0xbf58476d1ce4e5b9);
  bits = (bits ^ (bits >> 27)) * UINT64_C (0x94d049bb133111eb);
  return bits ^ (bits >> 31);
}

/* The draw with this number in a stream. It may serve as a stream in turn. */
static inline uint64_t
mf_random_at (uint64_t stream, uint64_t number)
{
  return mf_mix (stream + (number + 1) * MF_GOLDEN);
}

/* The inverse of mf_random_at() in the stream 0. Draws that follow each other in any stream get numbers that do. */
static inline uint64_t
mf_random_number_of (uint64_t bits)
{
  bits = (bits ^ (bits >> 31) ^ (bits >> 62)) * UINT64_C (0x319642b2d24d8ec3);
  bits = (bits ^ (bits >> 27) ^ (bits >> 54)) * UINT64_C (0x96de1b173f119089);
  return (bits ^ (bits >> 30) ^ (bits >> 60)) * UINT64_C (0xf1de83e19937733d) - 1;
}

static inline uint32_t
mf_random_below (uint64_t bits, uint32_t count)
{
  return (uint32_t) (((bits >> 32) * count) >> 32);
}

/* From 0 up to, but never, 1. */
static inline double
mf_random_fraction (uint64_t bits)
{
  return (double) (int64_t) (bits >> 11) * 0x1p-53;
}

uint64_t mf_hash_bytes (const void *data, size_t size);
uint64_t mf_hash_text (const char *text);
