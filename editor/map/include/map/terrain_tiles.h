#pragma once

#include "farfield/preview/mesh_store.h"
#include "map/map_frame.h"

#include <QCache>
#include <QImage>
#include <QSet>
#include <QThreadPool>

class QPainter;

namespace farfield {

/// The shaded picture beneath the map, painted on workers as it comes into view.
class TerrainTiles : public QObject {
    Q_OBJECT

public:
    TerrainTiles();
    ~TerrainTiles() override;

    /// Draws the repeat of the terrain at `bounds`. A missing tile is requested, and a coarser one is drawn meanwhile.
    void draw(QPainter& painter, const MapFrame& frame, const std::shared_ptr<MeshStore>& store, const Bounds& bounds);
    bool isPainting() const { return !requested_.isEmpty(); }

signals:
    void arrived();

private:
    /// A square tile, 2^level metres wide.
    struct Tile {
        int level = 0;
        qint64 east = 0;
        qint64 north = 0;

        bool operator==(const Tile&) const = default;
        friend size_t qHash(const Tile& tile, size_t seed = 0) {
            return qHashMulti(seed, tile.level, tile.east, tile.north);
        }
    };

    void request(const Tile& tile);

    std::shared_ptr<MeshStore> store_;
    QCache<Tile, QImage> tiles_{600};
    QSet<Tile> requested_;
    QThreadPool painters_;
};

} // namespace farfield
