#pragma once

#include "farfield/world/validation.h"

#include <QListWidget>

namespace farfield {

/// What is wrong with the open file, and what went wrong while it streamed.
class ProblemPanel : public QListWidget {
    Q_OBJECT

public:
    explicit ProblemPanel(QWidget* parent = nullptr);

    void add(Severity severity, const QString& message);
};

} // namespace farfield
