#include "sprites.h"

#include <QGuiApplication>
#include <QPainter>
#include <QPainterPath>
#include <QVector2D>
#include <Qt3DCore/QEntity>
#include <Qt3DRender/QAbstractTexture>
#include <Qt3DRender/QParameter>

namespace farfield {
namespace {

constexpr int atlasSide = 1024;
constexpr int labelHeight = 20;

QImage blank(QSizeF size, qreal pixelRatio) {
    QImage image((size * pixelRatio).toSize(), QImage::Format_RGBA8888_Premultiplied);
    image.setDevicePixelRatio(pixelRatio);
    image.fill(Qt::transparent);
    return image;
}

QImage pinImage(bool isPlayer, bool highlighted, qreal pixelRatio) {
    QImage image = blank(pinArea.size(), pixelRatio);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(-pinArea.topLeft());
    QPainterPath pin({0, 0});
    if (isPlayer) {
        pin.arcTo(-11, -37, 22, 22, -25, 230);
    } else {
        pin.addPolygon(QPolygonF({{0, 0}, {4, -14}, {9, -14}, {9, -32}, {-9, -32}, {-9, -14}, {-4, -14}}));
    }
    pin.closeSubpath();
    painter.setPen(QPen(backdropColour(), 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(highlighted ? QColor(0xFF, 0xE2, 0x8A) : QColor(Qt::white));
    painter.drawPath(pin);
    painter.setPen(Qt::NoPen);
    painter.setBrush(backdropColour());
    painter.drawEllipse(isPlayer ? QRectF(-4.5, -30.5, 9, 9) : QRectF(-3, -26, 6, 6));
    painter.end();
    return image;
}

QImage labelImage(const QString& name, qreal pixelRatio) {
    QFont font = QGuiApplication::font();
    font.setPixelSize(12);
    font.setBold(true);
    const QFontMetrics metrics(font);
    const QString text = metrics.elidedText(name, Qt::ElideRight, 180);
    const QRectF box(0, 0, metrics.horizontalAdvance(text) + 14, labelHeight);
    QImage image = blank(box.size(), pixelRatio);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    QColor backing = backdropColour();
    backing.setAlpha(220);
    painter.setPen(Qt::NoPen);
    painter.setBrush(backing);
    painter.drawRoundedRect(box, 5, 5);
    painter.setFont(font);
    painter.setPen(Qt::white);
    painter.drawText(box, Qt::AlignCenter | Qt::TextSingleLine, text);
    painter.end();
    return image;
}

} // namespace

Sprites::Sprites(Qt3DCore::QEntity* parent, Qt3DRender::QEffect* effect)
    : entity_(new Qt3DCore::QEntity(parent)),
      geometry_(entity_, gpu::Geometry::Primitive::triangles, sizeof(Corner),
                {{"position", Qt3DCore::QAttribute::Float, 3, offsetof(Corner, position)},
                 {"placement", Qt3DCore::QAttribute::Float, 4, offsetof(Corner, placement)}}),
      atlasParameter_(gpu::addParameter(gpu::addMaterial(entity_, effect), "atlas", {})) {}

void Sprites::begin(const Vec3& origin, qreal pixelRatio) {
    if (pixelRatio != pixelRatio_) {
        pixelRatio_ = pixelRatio;
        atlas_ = blank(QSize(atlasSide, atlasSide) * pixelRatio, 1);
        places_.clear();
        last_ = {};
    }
    origin_ = origin;
    corners_.clear();
}

template <class Paint>
QRect Sprites::place(const QString& key, Paint&& paint) {
    const auto [known, fresh] = places_.try_emplace(key);
    if (fresh) {
        const QImage image = paint();
        const bool sameRow = last_.right() + image.width() < atlas_.width();
        const QRect spot(sameRow ? QPoint(last_.right() + 1, last_.top()) : QPoint(0, last_.bottom() + 1),
                         image.size());
        if (atlas_.rect().contains(spot)) {
            QPainter(&atlas_).drawImage(spot, image);
            known->second = spot;
            last_ = {spot.topLeft(), QSize(spot.width(), std::max(spot.height(), sameRow ? last_.height() : 0))};
            atlasChanged_ = true;
        }
    }
    return known->second;
}

void Sprites::add(const Vec3& point, const QRect& source, QPointF offset) {
    const QPoint start = (offset * pixelRatio_).toPoint();
    for (const int corner : {0, 1, 2, 2, 1, 3}) {
        const QPoint within(corner % 2 * source.width(), corner / 2 * source.height());
        const QVector2D onScreen(start + within);
        const QVector2D inAtlas(source.topLeft() + within);
        corners_.push_back({gpu::toFloats(point - origin_), {onScreen.x(), onScreen.y(), inAtlas.x(), inAtlas.y()}});
    }
}

void Sprites::addMark(const Vec3& point, Mark mark, int lod, double column) {
    const QRect source = place(QString("m%1 %2").arg(static_cast<int>(mark)).arg(lod),
                               [&] { return markImage(mark, lod, pixelRatio_); });
    const double side = source.width() / pixelRatio_;
    add(point, source, {side * (column * 0.8 - 0.5), -side / 2});
}

void Sprites::addActor(const Vec3& point, const Actor& actor, bool highlighted) {
    const auto pin = [&](bool isPlayer, bool lit) {
        return place(QString("p%1%2").arg(isPlayer).arg(lit), [&] { return pinImage(isPlayer, lit, pixelRatio_); });
    };
    pin(actor.isPlayer, !highlighted); // now, so that hovering never has to upload the atlas
    add(point, pin(actor.isPlayer, highlighted), pinArea.topLeft());
    const QRect label = place("n" + actor.name, [&] { return labelImage(actor.name, pixelRatio_); });
    add(point, label, {-label.width() / pixelRatio_ / 2, pinArea.top() - labelHeight});
}

void Sprites::end() {
    if (std::exchange(atlasChanged_, false)) {
        const Qt3DRender::QAbstractTexture* old = texture_;
        texture_ = gpu::makeTexture(atlas_.width(),
                                    {reinterpret_cast<const char*>(atlas_.constBits()), atlas_.sizeInBytes()}, entity_);
        atlasParameter_->setValue(QVariant::fromValue(texture_));
        delete old;
    }
    geometry_.setVertices(corners_);
}

} // namespace farfield
