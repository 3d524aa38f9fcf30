#pragma once

#include "streaming/model/demand_model.h"

// What a blueprint asks for, by testing every cell near the player.
namespace farfield::model {

double combine(Shape shape, const Vec3& gaps);

/// Gives a cell's block a LOD, unless it has a better one of the same span.
void offerLod(std::map<CellKey, int>& lods, const PlainContent& content, const EndlessCell& cell, int lod);

/// Brings a viewpoint up to date with its player's position, velocity and heading.
void followPlayer(const PlainContent& content, const Blueprint& definition, double rangeScale,
                  const ModelPlayer& player, Viewpoint& view);

} // namespace farfield::model
