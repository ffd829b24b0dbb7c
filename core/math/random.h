/* Counter-based random numbers: a draw is a hash of what it is for, so none depends on the draws before it. */

#pragma once

#include <glib.h>

/* 2^64 over the golden ratio: its multiples are spread evenly. */
#define MF_GOLDEN G_GUINT64_CONSTANT (0x9e3779b97f4a7c15)

/* A bijection in which every bit of the input reaches every bit of the output, with SplitMix64's constants. */
static inline guint64
mf_mix (guint64 bits)
{
  bits = (bits ^ (bits >> 30)) * G_GUINT64_CONSTANT (0xbf58476d1ce4e5b9);
  bits = (bits ^ (bits >> 27)) * G_GUINT64_CONSTANT (0x94d049bb133111eb);
  return bits ^ (bits >> 31);
}

/* The draw with this number in a stream. It may serve as a stream in turn. */
static inline guint64
mf_random_at (guint64 stream, guint64 number)
{
  return mf_mix (stream + (number + 1) * MF_GOLDEN);
}

/* The inverse of mf_random_at() in the stream 0. Draws that follow each other in any stream get numbers that do. */
static inline guint64
mf_random_number_of (guint64 bits)
{
  bits = (bits ^ (bits >> 31) ^ (bits >> 62)) * G_GUINT64_CONSTANT (0x319642b2d24d8ec3);
  bits = (bits ^ (bits >> 27) ^ (bits >> 54)) * G_GUINT64_CONSTANT (0x96de1b173f119089);
  return (bits ^ (bits >> 30) ^ (bits >> 60)) * G_GUINT64_CONSTANT (0xf1de83e19937733d) - 1;
}

static inline guint32
mf_random_below (guint64 bits, guint32 count)
{
  return (guint32) (((bits >> 32) * count) >> 32);
}

/* From 0 up to, but never, 1. */
static inline double
mf_random_fraction (guint64 bits)
{
  return (double) (gint64) (bits >> 11) * 0x1p-53;
}

guint64 mf_hash_bytes (const void *data, gsize size);
guint64 mf_hash_text (const char *text);
