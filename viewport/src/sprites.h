#pragma once

#include "farfield/viewport/viewport.h"
#include "farfield/viewport/visual_language.h"
#include "gpu.h"

#include <map>

namespace farfield {

/// An actor's pin in logical pixels, from the point that it stands on.
inline constexpr QRectF pinArea(-14, -40, 28, 42);

/// Marks, pins and names: pictures of a fixed size that follow points of the world, all in one draw call.
class Sprites {
public:
    Sprites(Qt3DCore::QEntity* parent, Qt3DRender::QEffect* effect);

    /// Later ones are drawn over earlier ones. Positions are stored from `origin`.
    void begin(const Vec3& origin, qreal pixelRatio);
    /// `column` sets marks on one point side by side.
    void addMark(const Vec3& point, Mark mark, int lod, double column);
    void addActor(const Vec3& point, const Actor& actor, bool highlighted);
    void end();

private:
    struct Corner {
        QVector3D position;
        std::array<float, 4> placement;
    };

    /// Paints the picture into the atlas on first use. Empty if the atlas is full.
    template <class Paint>
    QRect place(const QString& key, Paint&& paint);
    void add(const Vec3& point, const QRect& source, QPointF offset);

    Qt3DCore::QEntity* entity_;
    gpu::Geometry geometry_;
    Qt3DRender::QParameter* atlasParameter_;
    Qt3DRender::QAbstractTexture* texture_ = nullptr;

    QImage atlas_;
    std::map<QString, QRect> places_;
    /// The last picture's place, grown to the height of its row.
    QRect last_;
    bool atlasChanged_ = false;

    Vec3 origin_;
    qreal pixelRatio_ = 0;
    std::vector<Corner> corners_;
};

} // namespace farfield
