#pragma once

#include "map/map_objects.h"

#include <QComboBox>

namespace farfield {

/// The strip beneath a map with objects. It chooses what is shown of them, and says what the colours mean.
class ObjectLegend final : public QWidget {
public:
    explicit ObjectLegend(QWidget* parent);

    /// Its items are in the order of ObjectMap.
    QComboBox& chooser() { return *chooser_; }
    const ObjectScale& scale() const { return scale_; }
    void setScale(const ObjectScale& scale);
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QComboBox* chooser_;
    ObjectScale scale_;
};

} // namespace farfield
