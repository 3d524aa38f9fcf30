#pragma once

#include "analysis/analyst.h"
#include "panels/panel.h"

class QComboBox;
class QLabel;
class QProgressBar;
class QPushButton;
class QTreeWidget;
class QTreeWidgetItem;

namespace farfield {

/// Where a player needs most memory and can go least fast, and which heat map shows that.
class AnalysisPanel : public Panel {
    Q_OBJECT

public:
    explicit AnalysisPanel(Workbench& workbench);

private:
    void refresh() override;
    void request();
    void listMemory(const Analysis& analysis);
    void listSpeeds(const SpeedAnalysis* speed);
    QTreeWidgetItem* addRow(QTreeWidgetItem* parent, const QString& name, const QString& figure, const QString& tip,
                            const std::optional<Analyst::Pick>& pick = {});
    void keepScenario();

    Analyst& analyst_;
    QComboBox* player_;
    QComboBox* storage_;
    QComboBox* heat_;
    QTreeWidget* findings_;
    QLabel* note_;
    QProgressBar* progress_;
    QPushButton* cancel_;
    QPushButton* play_;
    QPushButton* keep_;
    std::map<const QTreeWidgetItem*, Analyst::Pick> picks_;
    /// Of the rows, so that they are made again only when they differ.
    std::string listed_;
    QTimer progressTimer_;
};

} // namespace farfield
