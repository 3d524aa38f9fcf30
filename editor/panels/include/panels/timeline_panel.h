#pragma once

#include "panels/panel.h"

class QLabel;
class QPushButton;

namespace farfield {

class TimelineGraph;

/// The graph, and beside it the run's figures: in a scenario, those that `farfield simulate` reports.
class TimelinePanel : public Panel {
    Q_OBJECT

public:
    explicit TimelinePanel(Workbench& workbench);

private:
    void refresh() override;

    TimelineGraph* graph_;
    QLabel* summary_;
    QPushButton* back_;
};

} // namespace farfield
