#include "../workload.h"
#include "FLAC/stream_encoder.h"
#include "FLAC/stream_decoder.h"
enum { N = 66150 };
static int16_t s[N * 2];
static int32_t pcm[N * 2];
static uint8_t z[N * 8];
static size_t zn, zp, got;
static FLAC__StreamEncoderWriteStatus ew(const FLAC__StreamEncoder *e, const FLAC__byte b[], size_t n,
                                         uint32_t a, uint32_t f, void *u) {
  memcpy(z + zn, b, n);
  zn += n;
  return 0;
}
static FLAC__StreamDecoderReadStatus dr(const FLAC__StreamDecoder *d, FLAC__byte b[], size_t *n, void *u) {
  if (*n > zn - zp)
    *n = zn - zp;
  memcpy(b, z + zp, *n);
  zp += *n;
  return !*n;
}
static FLAC__StreamDecoderWriteStatus dw(const FLAC__StreamDecoder *d, const FLAC__Frame *f,
                                         const FLAC__int32 *const b[], void *u) {
  for (int c = 0; c < 2; c++)
    mix(b[c], 4 * f->header.blocksize);
  got += f->header.blocksize;
  return 0;
}
static void de(const FLAC__StreamDecoder *d, FLAC__StreamDecoderErrorStatus st, void *u) { CHECK(0); }
int main(void) {
  audio(s, N, 2, 44100);
  for (int i = 0; i < 2 * N; i++)
    pcm[i] = s[i];
  for (int lv = 5; lv <= 8; lv += 3) {
    zn = zp = got = 0;
    FLAC__StreamEncoder *e = FLAC__stream_encoder_new();
    FLAC__stream_encoder_set_compression_level(e, lv);
    CHECK(!FLAC__stream_encoder_init_stream(e, ew, 0, 0, 0, 0));
    CHECK(FLAC__stream_encoder_process_interleaved(e, pcm, N));
    FLAC__stream_encoder_finish(e);
    FLAC__StreamDecoder *d = FLAC__stream_decoder_new();
    CHECK(!FLAC__stream_decoder_init_stream(d, dr, 0, 0, 0, 0, dw, 0, de, 0));
    FLAC__stream_decoder_process_until_end_of_stream(d);
    CHECK(got == N);
    mix(z, zn);
  }
  return done("flac");
} /* -fassociative-math lets sums differ in their last bits; the encoder's coarse quantization absorbs that */
