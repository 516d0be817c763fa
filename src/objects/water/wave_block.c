#include "objects/water/wave_block.h"

int wave_block_size(int count) {
  return count < 4 ? 4 : count <= 24 ? (count + 1) / 2 * 2 : (count + 15) / 16 * 16;
}

typedef struct ShaderWave {
#include "shaders/blocks/wave.glsl"
} ShaderWave;

void wave_block_write(Block *block, WaveSet waves, Vec2 origin, double time, double shortest) {
  ShaderWave all[MOST_WAVES] = {0};
  for (int i = 0; i < waves.count; i++) {
    const WaveTerm *term = &waves.terms[i];
    if (TAU / term->k < shortest) continue;
    all[i] = (ShaderWave){
        .k = {(float)(term->k * term->dx), (float)(term->k * term->dz)},
        .phase = (float)wrap(wave_phase(term, origin.x, origin.y, time), TAU),
        .amplitude = (float)term->amplitude,
        .sideways = {(float)(term->sideways * term->dx), (float)(term->sideways * term->dz)},
        .per_meter = (float)(term->k / TAU),
        .slope = (float)(term->amplitude * term->k)};
  }
  block_write(block, all, (size_t)wave_block_size(waves.count) * sizeof all[0]);
}
