/* SHA-256 of bytes that are all in memory. */

#include "math/sha256.h"

#define CHUNK_SIZE 64

/* The fractions of the cube roots of the first primes. */
static const uint32_t round_constants[64] = {
  0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
  0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
  0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
  0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
  0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
  0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
  0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
  0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2,
};

static uint32_t
rotate_right (uint32_t word, int bits)
{
  return word >> bits | word << (32 - bits);
}

static void
digest_chunk (uint32_t *state, const uint8_t *chunk)
{
  uint32_t w[64], v[8];

  memcpy (w, chunk, CHUNK_SIZE);
  for (int i = 0; i < 16; i++)
    w[i] = __builtin_bswap32 (w[i]);
  for (int i = 16; i < 64; i++)
    w[i] = w[i - 16] + (rotate_right (w[i - 15], 7) ^ rotate_right (w[i - 15], 18) ^ w[i - 15] >> 3) + w[i - 7]
           + (rotate_right (w[i - 2], 17) ^ rotate_right (w[i - 2], 19) ^ w[i - 2] >> 10);

  memcpy (v, state, sizeof v);
#pragma GCC unroll 64
  for (int i = 0; i < 64; i++)
    {
      /* The eight words stay where they are, and their roles move on instead. */
      uint32_t a = v[-i & 7], b = v[(1 - i) & 7], c = v[(2 - i) & 7];
      uint32_t e = v[(4 - i) & 7], f = v[(5 - i) & 7], g = v[(6 - i) & 7];
      uint32_t sum = v[(7 - i) & 7] + (rotate_right (e, 6) ^ rotate_right (e, 11) ^ rotate_right (e, 25))
                     + (g ^ (e & (f ^ g))) + round_constants[i] + w[i];

      v[(3 - i) & 7] += sum;
      v[(7 - i) & 7] =
          sum + (rotate_right (a, 2) ^ rotate_right (a, 13) ^ rotate_right (a, 22)) + ((a & b) | (c & (a | b)));
    }
  for (int i = 0; i < 8; i++)
    state[i] += v[i];
}

void
mf_sha256 (const void *data, size_t size, uint8_t *digest)
{
  /* The fractions of the square roots of the first primes. */
  uint32_t state[8] = {
    0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19
  };
  size_t whole = size - size % CHUNK_SIZE;
  uint64_t bits = __builtin_bswap64 ((uint64_t) size * 8);
  uint8_t tail[2 * CHUNK_SIZE] = { 0 };
  size_t tail_size = size - whole + 1 + sizeof bits <= CHUNK_SIZE ? CHUNK_SIZE : sizeof tail;

  for (size_t done = 0; done < whole; done += CHUNK_SIZE)
    digest_chunk (state, (const uint8_t *) data + done);

  memcpy (tail, (const uint8_t *) data + whole, size - whole);
  tail[size - whole] = 0x80;
  memcpy (tail + tail_size - sizeof bits, &bits, sizeof bits);
  for (size_t done = 0; done < tail_size; done += CHUNK_SIZE)
    digest_chunk (state, tail + done);

  for (int i = 0; i < 8; i++)
    state[i] = __builtin_bswap32 (state[i]);
  memcpy (digest, state, sizeof state);
}
