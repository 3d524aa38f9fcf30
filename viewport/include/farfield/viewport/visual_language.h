#pragma once

#include <QColor>
#include <QImage>

#include <cstdint>

// The colours and marks that the viewport, its legend and the panels share.
namespace farfield {

/// Each has a shape of its own, so that colour is free to show the LOD.
enum class Mark : std::uint8_t { shown, queued, loading, failed, held, pooled, marked };

/// Told apart with any common colour blindness. LOD 0 gives a neutral grey.
QColor lodColour(int lod);
QColor backdropColour();

QImage markImage(Mark mark, int lod, qreal pixelRatio);

} // namespace farfield
