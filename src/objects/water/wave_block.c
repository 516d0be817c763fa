#include "objects/water/wave_block.h"

typedef struct ShaderWave {
#include "shaders/blocks/wave.glsl"
} ShaderWave;

void wave_block_write(Block *block, WaveSet waves, Vec2 origin, double time, double shortest) {
  struct {
    float count[4];
    ShaderWave all[MOST_WAVES];
  } numbers = {.count = {(float)waves.count}};
  for (int i = 0; i < waves.count; i++) {
    const WaveTerm *term = &waves.terms[i];
    if (TAU / term->k < shortest) continue;
    numbers.all[i] = (ShaderWave){
        .k = {(float)(term->k * term->dx), (float)(term->k * term->dz)},
        .phase = (float)wrap(wave_phase(term, origin.x, origin.y, time), TAU),
        .amplitude = (float)term->amplitude,
        .sideways = {(float)(term->sideways * term->dx), (float)(term->sideways * term->dz)},
        .per_meter = (float)(term->k / TAU),
        .slope = (float)(term->amplitude * term->k)};
  }
  block_write(block, &numbers, sizeof numbers);
}
