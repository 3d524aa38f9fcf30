#pragma once

#include "farfield/analysis/analysis.h"

namespace farfield {

/// An asset's name in quotes, without the folders before it.
std::string quoteAsset(const Asset& asset);

/// Names a position by the nearest region, trigger, keep-alive, start or large object, as in "in the region 'town'" or
/// "120 m north of the object 'tower'".
std::string nameOfPlace(const World& world, const Vec3& position);

} // namespace farfield
