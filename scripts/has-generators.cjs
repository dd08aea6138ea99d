// Stands in for stdlib's probe, whose eval the page's policy refuses and Firefox reports as an error.
module.exports = () => true;
