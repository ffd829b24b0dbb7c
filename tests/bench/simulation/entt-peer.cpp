/* The peer that is an entity-component system, EnTT. An owning group keeps every component in a packed array, and each
 * system reads only its own. */

#include "peer-rules.h"

#include <entt/entity/registry.hpp>
#include <vector>

namespace
{

struct Partner
{
  entt::entity entity;
};

struct World
{
  Clock clock;
  entt::registry registry;
  std::vector<entt::entity> gone;

  auto
  shapes ()
  {
    return registry.group<Life, Motion, Body, Vector, Bearing> ();
  }
};

void *
create (const Workload *workload)
{
  auto *world = new World;

  start_clock (&world->clock, workload);
  world->shapes ();
  return world;
}

void
destroy (void *data)
{
  delete static_cast<World *> (data);
}

void
remove_gone (World &world)
{
  entt::registry &registry = world.registry;

  for (entt::entity entity : world.gone)
    {
      const Partner *partner = registry.try_get<Partner> (entity);

      if (partner != nullptr && registry.valid (partner->entity))
        escape (&world.clock, &registry.get<Life> (partner->entity), &registry.get<Motion> (partner->entity));
      registry.destroy (entity);
    }
  world.gone.clear ();
}

entt::entity
add_shape (entt::registry &registry, const Newborn &newborn)
{
  entt::entity entity = registry.create ();

  registry.emplace<Life> (entity, newborn.life);
  registry.emplace<Motion> (entity, newborn.motion);
  registry.emplace<Body> (entity, newborn.body);
  registry.emplace<Vector> (entity, position_at (&newborn.motion, 0));
  registry.emplace<Bearing> (entity, Bearing{ newborn.body.attitude, 0 });
  return entity;
}

void
step (void *data, gboolean poses)
{
  World &world = *static_cast<World *> (data);
  Clock *clock = &world.clock;
  const Workload *workload = clock->workload;
  int pairs = advance_clock (clock);

  world.registry.view<Life> ().each ([&] (entt::entity entity, Life &life) {
    if (!live (clock, &life))
      world.gone.push_back (entity);
  });
  remove_gone (world);

  if (poses || workload->hazard_count > 0)
    world.shapes ().each ([&] (Life &life, const Motion &motion, const Body &body, Vector &position, Bearing &bearing) {
      move (clock, &life, &motion, &position, poses);
      if (poses)
        bearing = bearing_of (clock, &life, &body);
    });

  for (int i = 0; i < pairs; i++)
    {
      Newborn focal, satellite;

      draw_pair (clock, &focal, &satellite);
      entt::entity first = add_shape (world.registry, focal);
      world.registry.emplace<Partner> (first, add_shape (world.registry, satellite));
    }

  auto &lives = world.registry.storage<Life> ();
  while (workload->limit > 0 && clock->living > workload->limit)
    {
      Life &life = lives.begin ()[random_below (clock, static_cast<guint32> (lives.size ()))];

      if (life.phase != MF_PHASE_DYING)
        start_dying (clock, &life, MF_CAUSE_LIMIT, workload->destroy_duration);
    }
}

MfCounts
count (void *data)
{
  return static_cast<World *> (data)->clock.counts;
}

} // namespace

const Peer entt_peer = { "EnTT", create, destroy, step, count };
