#pragma once

#include "farfield/viewport/canvas.h"
#include "gpu.h"

#include <QHash>

namespace farfield {

/// Draws the 2D overlay in one draw call.
class ScreenCanvas final : public Canvas {
public:
    ScreenCanvas(Qt3DCore::QEntity* parent, Qt3DRender::QEffect* effect);

    void begin(QSizeF size, qreal pixelRatio);
    /// Uploads the frame. Returns false if the atlas was full, and another frame is needed.
    bool end();

    QRectF area() const override { return {{}, size_}; }
    void line(QPointF from, QPointF to, QRgb colour, float width) override;
    void quad(const std::array<QPointF, 4>& corners, QRgb colour) override;
    QSizeF prepare(const QString& key, const std::function<QImage(qreal)>& paint) override;
    void picture(const QString& key, QPointF topLeft) override;

private:
    struct Corner {
        /// The screen position from -1 to 1, then the atlas position. For a line, the last two are minus half its width
        /// and the distance from its centre.
        std::array<float, 4> placement;
        std::array<std::uint8_t, 4> colour;
    };

    void add(const std::array<QPointF, 4>& pixels, const std::array<QPointF, 4>& texels, QRgb colour);
    void clearAtlas();

    Qt3DCore::QEntity* entity_;
    gpu::Geometry geometry_;
    Qt3DRender::QParameter* atlasParameter_;
    Qt3DRender::QAbstractTexture* texture_ = nullptr;

    QImage atlas_;
    QHash<QString, QRect> atlasRects_;
    /// The last picture's rectangle, extended to the height of its row.
    QRect last_;
    bool atlasChanged_ = false;
    bool atlasIsNew_ = false;
    bool atlasFull_ = false;

    QSizeF size_;
    qreal pixelRatio_ = 0;
    std::vector<Corner> corners_;
};

} // namespace farfield
