// The correct response, and beside it what came of the question. The tick or cross stands well away from the response.
import QtQuick

Scene {
    id: reveal

    readonly property int gap: model.response && model.result ? 14 : 0
    readonly property int end: model.verdict ? height + 4 : 26

    entrance: 0.4
    exit: 0.08
    strength: phase(0, 0.2)
    scale: 0.8 + 0.2 * Show.sprung(progress(0, 0.4))

    Item {
        id: response
        objectName: "response"
        x: Math.round((reveal.width - width - reveal.gap - result.width) * reveal.model.align)
        width: answer.text ? answer.breadth + 2 * answer.x : 0
        height: reveal.height
        visible: width > 0

        Plate {
            kind: "solid"
            colour: "paper"
            wanted: answer.breadth > 0
        }
        Words {
            id: answer
            x: 32
            y: 3
            width: Math.round(reveal.width * (reveal.model.result ? 0.58 : 1)) - 2 * x
            height: reveal.height - 2 * y
            size: Math.round(reveal.height * 0.74)
            align: 0
            face: "text"
            whole: true
            text: reveal.model.response
            colour: "ink"
        }
    }
    Item {
        id: result
        objectName: "result"
        x: response.x + response.width + reveal.gap
        width: words.text ? words.x + words.breadth + reveal.end : 0
        height: reveal.height
        visible: width > 0

        Plate {
            kind: "stake"
            wanted: words.breadth > 0
        }
        Badge {
            x: result.width - width - 14
            y: 12
            width: reveal.height - 24
            name: reveal.model.verdict
        }
        Words {
            id: words
            x: 26
            y: 6
            width: reveal.width - response.width - reveal.gap - x - reveal.end
            height: reveal.height - 2 * y
            size: Math.round(reveal.height * 0.56)
            align: 0
            text: reveal.model.result
            emphasis: "raised"
        }
    }
}
