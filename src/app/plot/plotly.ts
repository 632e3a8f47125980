/** The part of Plotly that the page uses. Import it lazily: it is twice the size of everything else. */
import Plotly from 'plotly.js/lib/core';
import heatmap from 'plotly.js/lib/heatmap';

Plotly.register([heatmap]);

export default Plotly;
