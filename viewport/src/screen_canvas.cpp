#include "screen_canvas.h"

#include <QPainter>
#include <Qt3DCore/QEntity>
#include <Qt3DRender/QAbstractTexture>
#include <Qt3DRender/QParameter>

namespace farfield {

ScreenCanvas::ScreenCanvas(Qt3DCore::QEntity* parent, Qt3DRender::QEffect* effect)
    : entity_(new Qt3DCore::QEntity(parent)),
      geometry_(entity_, gpu::Geometry::Primitive::triangles, sizeof(Corner),
                {{"placement", Qt3DCore::QAttribute::Float, 4, offsetof(Corner, placement)},
                 {"colour", Qt3DCore::QAttribute::UnsignedByte, 4, offsetof(Corner, colour)}}),
      atlasParameter_(gpu::addParameter(gpu::addMaterial(entity_, effect), "atlas", {})) {}

void ScreenCanvas::clearAtlas() {
    constexpr int atlasSide = 768;
    atlas_ = QImage(QSize(atlasSide, atlasSide) * pixelRatio_, QImage::Format_RGBA8888_Premultiplied);
    atlas_.fill(Qt::transparent);
    atlasRects_.clear();
    last_ = {};
    atlasIsNew_ = atlasChanged_ = true;
}

void ScreenCanvas::begin(QSizeF size, qreal pixelRatio) {
    atlasIsNew_ = false;
    if (std::exchange(pixelRatio_, pixelRatio) != pixelRatio || std::exchange(atlasFull_, false)) {
        clearAtlas();
    }
    size_ = size;
    corners_.clear();
}

bool ScreenCanvas::end() {
    if (std::exchange(atlasChanged_, false)) {
        const Qt3DRender::QAbstractTexture* old = texture_;
        texture_ = gpu::makeTexture(atlas_.width(),
                                    {reinterpret_cast<const char*>(atlas_.constBits()), atlas_.sizeInBytes()}, entity_);
        atlasParameter_->setValue(QVariant::fromValue(texture_));
        delete old;
    }
    geometry_.setVertices(corners_);
    return !atlasFull_ || atlasIsNew_;
}

void ScreenCanvas::add(const std::array<QPointF, 4>& pixels, const std::array<QPointF, 4>& texels, QRgb colour) {
    const QRgb shade = qPremultiply(colour);
    const auto byte = [](int channel) { return static_cast<std::uint8_t>(channel); };
    for (const int corner : {0, 1, 2, 0, 2, 3}) {
        corners_.push_back({{static_cast<float>(2 * pixels[corner].x() / size_.width() - 1),
                             static_cast<float>(1 - 2 * pixels[corner].y() / size_.height()),
                             static_cast<float>(texels[corner].x()), static_cast<float>(texels[corner].y())},
                            {byte(qRed(shade)), byte(qGreen(shade)), byte(qBlue(shade)), byte(qAlpha(shade))}});
    }
}

void ScreenCanvas::line(QPointF from, QPointF to, QRgb colour, float width) {
    const QPointF along = to - from;
    const double length = std::hypot(along.x(), along.y());
    if (length > 0) {
        const double reach = width * pixelRatio_ / 2 + 0.5; // with the half pixel over which its edge fades
        const QPointF side = QPointF(-along.y(), along.x()) * (reach / pixelRatio_ / length);
        add({from - side, to - side, to + side, from + side},
            {{{-reach, -reach}, {-reach, -reach}, {-reach, reach}, {-reach, reach}}}, colour);
    }
}

void ScreenCanvas::quad(const std::array<QPointF, 4>& corners, QRgb colour) {
    constexpr QPointF solid(-1, 0);
    add(corners, {solid, solid, solid, solid}, colour);
}

QSizeF ScreenCanvas::prepare(const QString& key, const std::function<QImage(qreal)>& paint) {
    if (!atlasRects_.contains(key) && !atlasFull_) {
        const QImage image = paint(pixelRatio_);
        const bool sameRow = last_.right() + image.width() < atlas_.width();
        const QRect spot(sameRow ? QPoint(last_.right() + 1, last_.top()) : QPoint(0, last_.bottom() + 1),
                         image.size());
        atlasFull_ = !atlas_.rect().contains(spot);
        if (!atlasFull_) {
            QPainter(&atlas_).drawImage(spot, image);
            atlasRects_.insert(key, spot);
            last_ = {spot.topLeft(), QSize(spot.width(), std::max(spot.height(), sameRow ? last_.height() : 0))};
            atlasChanged_ = true;
        }
    }
    return QSizeF(atlasRects_.value(key).size()) / pixelRatio_;
}

void ScreenCanvas::picture(const QString& key, QPointF topLeft) {
    const QRectF source = atlasRects_.value(key);
    const QRectF target(QPointF((topLeft * pixelRatio_).toPoint()) / pixelRatio_,
                        source.size() / pixelRatio_); // whole pixels keep text sharp
    const auto cornersOf = [](const QRectF& box) {
        return std::array{box.topLeft(), box.topRight(), box.bottomRight(), box.bottomLeft()};
    };
    add(cornersOf(target), cornersOf(source), 0);
}

} // namespace farfield
