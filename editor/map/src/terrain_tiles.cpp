#include "map/terrain_tiles.h"

#include "farfield/platform/platform.h"

#include <QPainter>

namespace farfield {
namespace {

constexpr int tileQuads = 128;

QImage paintTile(const Heightfield& field, const Bounds& area) {
    const Result<Samples> samples = field.sample({area, tileQuads});
    QImage image(tileQuads + 1, tileQuads + 1, QImage::Format_RGB32);
    image.fill(Qt::darkGray);
    if (samples) {
        const Picture picture = paintTerrain(*samples, field.range());
        image = QImage(picture.pixels.data(), picture.side, picture.side, QImage::Format_RGBX8888)
                    .mirrored()
                    .convertToFormat(QImage::Format_RGB32);
    }
    return image;
}

} // namespace

TerrainTiles::TerrainTiles() {
    painters_.setMaxThreadCount(std::max(QThread::idealThreadCount() / 2, 1));
}

TerrainTiles::~TerrainTiles() {
    painters_.clear();
    painters_.waitForDone();
}

void TerrainTiles::request(const Tile& tile) {
    // Few at a time, so that a pan does not leave a long queue of tiles that are out of view again.
    if (requested_.size() >= 8 || requested_.contains(tile)) {
        return;
    }
    requested_.insert(tile);
    painters_.start([this, tile, store = store_] {
        platform::lowerThreadPriority();
        const double side = std::ldexp(1.0, tile.level);
        const Vec3 corner{static_cast<double>(tile.east) * side, 0, static_cast<double>(tile.north) * side};
        QMetaObject::invokeMethod(
            this,
            [this, tile, store, image = paintTile(store->field(), {corner, corner + Vec3{side, 0, side}})] {
                requested_.remove(tile);
                if (store == store_) {
                    tiles_.insert(tile, new QImage(image));
                }
                emit arrived();
            },
            Qt::QueuedConnection);
    });
}

void TerrainTiles::draw(QPainter& painter, const MapFrame& frame, const std::shared_ptr<MeshStore>& store,
                        const Bounds& bounds) {
    if (std::exchange(store_, store) != store) {
        tiles_.clear();
    }
    const double metresPerSample =
        std::max(frame.metresPerPixel / painter.device()->devicePixelRatio(), store->field().finestDetail() / 4);
    const int level = static_cast<int>(std::ceil(std::log2(metresPerSample * tileQuads) - 0.3));
    const double side = std::ldexp(1.0, level);
    const Bounds seen = frame.visible();
    const auto first = [&](int axis) {
        return static_cast<qint64>(std::max(seen.min[axis] - bounds.min[axis], 0.0) / side);
    };
    const auto end = [&](int axis) {
        return static_cast<qint64>(std::ceil((std::min(seen.max[axis], bounds.max[axis]) - bounds.min[axis]) / side));
    };
    painter.save();
    painter.setClipRect(frame.rectOf(bounds) & frame.area);
    for (qint64 north = first(2); north < end(2); ++north) {
        for (qint64 east = first(0); east < end(0); ++east) {
            const Vec3 corner =
                bounds.min + Vec3{static_cast<double>(east) * side, 0, static_cast<double>(north) * side};
            for (int up = 0; up < 6; ++up) {
                const Tile tile{level + up, east >> up, north >> up};
                if (const QImage* image = tiles_.object(tile)) {
                    // The outer pixels are centred on the tile's edges.
                    const double part = std::ldexp(tileQuads, -up);
                    const QRectF source(0.5 + part * static_cast<double>(east - (tile.east << up)),
                                        0.5 + tileQuads - part * static_cast<double>(north - (tile.north << up) + 1),
                                        part, part);
                    painter.drawImage(frame.rectOf({corner, corner + Vec3{side, 0, side}}), *image, source);
                    break;
                }
                if (up == 0) {
                    request(tile);
                }
            }
        }
    }
    painter.restore();
}

} // namespace farfield
