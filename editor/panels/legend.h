#pragma once

#include "farfield/world/definition.h"

#include <QWidget>

namespace farfield {

/// Says what the viewport's colours and marks mean.
class Legend : public QWidget {
    Q_OBJECT

public:
    explicit Legend(QWidget* parent = nullptr);

    void setWorld(const World& world);

private:
    QWidget* entries_ = nullptr;
};

} // namespace farfield
