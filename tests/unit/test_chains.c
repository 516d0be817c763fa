/* Kelp's chains: links keep their length, and a chain comes to rest where its forces balance. */
#include "sim/chains.h"
#include "unit.h"

enum { COUNT = 11, LINKS = 12 };
static const ChainRules RULES = {.buoyancy = 1.1F, .drag = 2.5F, .dt = 1.0F / 60};

static void step_all(Chains *chains) { kernels_fastest()->step_chains(chains, &RULES, 0, COUNT); }

static Chains standing(float ceiling) {
  Chains chains;
  chains_create(&chains, COUNT, LINKS);
  for (int chain = 0; chain < COUNT; chain++) {
    chains.link_length[chain] = 0.1F + 0.03F * (float)chain;
    chains.ceiling[chain] = ceiling;
    chains_stand(&chains, chain, 40.0 * chain);
  }
  return chains;
}

static void set_flow(Chains *chains, int sample, Vec3 flow) {
  for (int chain = 0; chain < COUNT; chain++) {
    chains->flow[sample][0][chain] = (float)flow.x;
    chains->flow[sample][1][chain] = (float)flow.y;
    chains->flow[sample][2][chain] = (float)flow.z;
  }
}

TEST(links_keep_their_length_in_a_storm) {
  Chains chains = standing(2.5F);
  Random random = {1};
  for (int step = 0; step < 1000; step++) {
    for (int chain = 0; chain < COUNT; chain++) {
      CHECK_NEAR(vec3_length(chains_joint(&chains, chain, 0, 1)), 0, 0);
      for (int joint = 1; joint <= LINKS; joint++)
        CHECK_NEAR(vec3_distance(chains_joint(&chains, chain, joint, 1),
                                 chains_joint(&chains, chain, joint - 1, 1)),
                   chains.link_length[chain], 1e-5);
    }
    if (step % 20 == 0) set_flow(&chains, step % CHAIN_FLOW_SAMPLES, random_point(&random, 30));
    step_all(&chains);
  }
  chains_free(&chains);
}

/* Each joint feels drag × flow sideways and buoyancy upward, so the chain lies along their sum. */
TEST(a_chain_leans_with_a_current_and_stands_again) {
  Chains chains = standing(100);
  const Vec3 flows[] = {{0, 0, 0}, {0.3, 0, -0.2}, {0, 0, 0}};
  for (int i = 0; i < COUNT_OF(flows); i++) {
    for (int sample = 0; sample < CHAIN_FLOW_SAMPLES; sample++) set_flow(&chains, sample, flows[i]);
    for (int step = 0; step < 6000; step++) step_all(&chains);
    Vec3 force = vec3_step(vec3_scale(flows[i], RULES.drag), VEC3_UP, RULES.buoyancy);
    for (int chain = 0; chain < COUNT; chain++)
      CHECK_SAME_POINT(vec3_unit(chains_joint(&chains, chain, LINKS, 1), force),
                       vec3_unit(force, force), 0.02);
  }
  chains_free(&chains);
}

TEST(every_kernel_and_stepping_in_parts_give_the_scalar_bits) {
  const Kernels *kernels[] = {kernels_baseline(), kernels_avx2()};
  for (int k = 0; k < COUNT_OF(kernels) && kernels[k]; k++) {
    Chains whole = standing(3), parts = standing(3);
    set_flow(&whole, 1, (Vec3){1, 0, 2});
    set_flow(&parts, 1, (Vec3){1, 0, 2});
    for (int step = 0; step < 100; step++) {
      kernels_scalar()->step_chains(&whole, &RULES, 0, COUNT);
      kernels[k]->step_chains(&parts, &RULES, WIDEST_KERNEL, COUNT);
      kernels[k]->step_chains(&parts, &RULES, 0, WIDEST_KERNEL);
    }
    for (int axis = 0; axis < 3; axis++)
      assert_memory_equal(whole.position[axis], parts.position[axis],
                          sizeof(float) * (size_t)whole.row * (LINKS + 1));
    chains_free(&whole);
    chains_free(&parts);
  }
}

RUN_TESTS(CASE(links_keep_their_length_in_a_storm),
          CASE(a_chain_leans_with_a_current_and_stands_again),
          CASE(every_kernel_and_stepping_in_parts_give_the_scalar_bits))
