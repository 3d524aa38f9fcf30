#pragma once

#include "farfield/import/level.h"

#include <QImage>

namespace farfield {

/// A level from above, north up: a dot for each object in the colour of its grouping, the first grouping's grid, and
/// the first player. `groupings` are those of the world that read the level. Any thread may call it.
QImage levelPicture(const Level& level, const World& world, const std::vector<const Grouping*>& groupings, int side);

} // namespace farfield
