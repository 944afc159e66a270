//! The Cholesky decomposition, which solves linear equations whose matrix M is symmetric and positive definite.

/// The rows of the lower triangular matrix L for which L·Lᵀ = M.
pub struct Cholesky(Vec<Vec<f64>>);

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

impl Cholesky {
    pub fn new(matrix: &[Vec<f64>]) -> Self {
        let mut lower = Self(Vec::new());
        for (index, row) in matrix.iter().enumerate() {
            let mut factors = lower.forward(&row[..index]);
            factors.push((row[index] - dot(&factors, &factors)).sqrt());
            lower.0.push(factors);
        }
        lower
    }

    /// Solves L·y = `rhs` by forward substitution.
    fn forward(&self, rhs: &[f64]) -> Vec<f64> {
        let mut solution = Vec::with_capacity(rhs.len() + 1);
        for (row, value) in self.0.iter().zip(rhs) {
            solution.push((value - dot(row, &solution)) / row[solution.len()]);
        }
        solution
    }

    /// Solves M·x = `rhs`, by forward and then back substitution.
    pub fn solve(&self, rhs: &[f64]) -> Vec<f64> {
        let mut solution = self.forward(rhs);
        for (index, row) in self.0.iter().enumerate().rev() {
            let value = solution[index] / row[index];
            for (earlier, factor) in solution[..index].iter_mut().zip(row) {
                *earlier -= factor * value;
            }
            solution[index] = value;
        }
        solution
    }

    /// vᵀ·M⁻¹·v, which equals the squared length of L⁻¹·v.
    pub fn inverse_quadratic_form(&self, vector: &[f64]) -> f64 {
        let solution = self.forward(vector);
        dot(&solution, &solution)
    }
}
