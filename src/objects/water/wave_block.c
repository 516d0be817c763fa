#include "objects/water/wave_block.h"

int wave_block_size(int count) {
  return count < 4 ? 4 : count <= 24 ? (count + 1) / 2 * 2 : (count + 15) / 16 * 16;
}

void wave_block_bind(GLuint *buffer, WaveSet waves, Vec2 origin, double time, double shortest) {
  float block[MOST_WAVES][8] = {{0}};
  for (int i = 0; i < waves.count; i++) {
    const WaveTerm *term = &waves.terms[i];
    if (TAU / term->k < shortest) continue;
    put_vec4(block[i],
             (Vec3){term->k * term->dx, term->k * term->dz,
                    wrap(wave_phase(term, origin.x, origin.y, time), TAU)},
             term->amplitude);
    put_vec4(block[i] + 4,
             (Vec3){term->sideways * term->dx, term->sideways * term->dz, term->k / TAU},
             term->amplitude * term->k);
  }
  buffer_write(buffer, GL_UNIFORM_BUFFER, block,
               (size_t)wave_block_size(waves.count) * sizeof block[0]);
  glBindBufferBase(GL_UNIFORM_BUFFER, BLOCK_WAVES, *buffer);
}
